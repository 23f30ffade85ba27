import "./ui/app.css";
import { render } from "preact";
import { App } from "./shell/App";

render(<App />, document.getElementById("app")!);

// A file on disk needs no cache. Where a browser refuses one, only offline reloads are lost.
if (location.protocol.startsWith("http") && "serviceWorker" in navigator) {
  navigator.serviceWorker.register("offline.js").catch(() => undefined);
}
