// A tap opens a picture at its full size, to be panned. On a phone its text is too small otherwise.
document.addEventListener("click", (event) => {
  const picture = event.target.closest(".figure a:has(> img), .card p:has(> img)")?.querySelector("img");
  if (!picture || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const dialog = Object.assign(document.createElement("dialog"), { className: "enlarged" });
  const close = Object.assign(document.createElement("button"), { textContent: "Close" });
  const large = Object.assign(new Image(), { src: picture.src, alt: picture.alt });
  large.style.width = `max(${picture.naturalWidth}px, min(92vw, ${2 * picture.width}px))`;
  dialog.append(close, large);
  dialog.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  // What was under the finger comes to the middle.
  const box = picture.getBoundingClientRect();
  large.decode().then(() =>
    dialog.scrollTo(
      (large.width * (event.clientX - box.left)) / box.width - dialog.clientWidth / 2,
      (large.height * (event.clientY - box.top)) / box.height - dialog.clientHeight / 2,
    ),
  );
});
