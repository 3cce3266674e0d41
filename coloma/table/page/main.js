import { openTable } from "./app.js";
import { socketTransport } from "./socket.js";

openTable(document.body, socketTransport());
