import "./ui/app.css";
import { render } from "preact";
import { App } from "./shell/App";
import { guardPresses } from "./ui/presses";

/** Starts the service worker, which lets the page reload without its host. */
async function keepForOffline(): Promise<void> {
  const { origin, pathname } = location;
  const lacksSlash = !/(\/|\/index|\.html?)$/.test(pathname);
  await navigator.serviceWorker.register(`${lacksSlash ? `${origin}${pathname}/` : ""}offline.js`);
  // Some hosts show a folder without its last slash, which is outside the service worker's scope.
  const withSlash = `${origin}${pathname}/${location.search}${location.hash}`;
  if (lacksSlash) history.replaceState(history.state, "", withSlash);
}

guardPresses();
render(<App />, document.getElementById("app")!);

// A file on disk needs no cache. Where a browser refuses one, only offline reloads are lost.
if (location.protocol.startsWith("http")) keepForOffline().catch(() => undefined);
