// A page opened from file:// may not start a Worker, so the search runs in a hidden frame.
if (location.protocol === "file:") {
  // Like a real Worker's, a message is a copy, which the receiver is free to change.
  const deliver = (to, data) =>
    to.dispatchEvent(new MessageEvent("message", { data: structuredClone(data) }));

  window.Worker = class extends EventTarget {
    constructor(url) {
      super();
      // Material adds a listener, and Zensical sets `onmessage`.
      this.addEventListener("message", (event) => this.onmessage?.(event));
      const frame = (this.frame = document.createElement("iframe"));
      frame.hidden = true;
      frame.srcdoc = "<!doctype html><title>Search</title>";
      this.ready = new Promise((resolve) => {
        frame.onload = () => {
          const inside = frame.contentWindow;
          inside.postMessage = (data) => deliver(this, data);
          const script = inside.document.createElement("script");
          script.src = url;
          script.onload = () => resolve(inside);
          inside.document.head.append(script);
        };
      });
      document.body.append(frame);
    }

    postMessage(data) {
      this.ready.then((inside) => deliver(inside, data));
    }

    terminate() {
      this.frame.remove();
    }
  };
}
