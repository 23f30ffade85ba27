// The service worker. It keeps the newest copy of the page, and serves it when the host fails.

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const CACHE = "digit-kings";
/** It tells the page from a folder's listing, or from wherever else a host redirects. */
const TITLE = "<title>Kings and Empires</title>";
const folder = new URL("./", location.href).href;
const page = `${folder}index.html`;

/** Whether a status says that the host is in trouble, or hides the folder. */
const isOutage = (status: number) => status >= 500 || [403, 408, 429].includes(status);

/** Caches a response if it is the page, and says whether that worked. */
async function keep(coming: Response | Promise<Response>): Promise<boolean> {
  try {
    const response = await coming;
    const html = response.ok ? await response.text() : "";
    if (!html.includes(TITLE)) return false;
    // A new response, since one that came by a redirect may not answer a navigation.
    const copy = new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
    await (await caches.open(CACHE)).put(page, copy);
    return true;
  } catch {
    return false;
  }
}

async function respond(event: WorkerEvent): Promise<Response> {
  const response = await fetch(event.request).catch(() => undefined);
  if (response?.ok) event.waitUntil(keep(response.clone()));
  if (response && !isOutage(response.status)) return response;
  const copy = await caches.match(page, { cacheName: CACHE }).catch(() => undefined);
  return copy ?? response ?? Response.error();
}

addEventListener("install", (event) => {
  const kept = keep(fetch(page)).then((isKept) => isKept || keep(fetch(folder)));
  (event as WorkerEvent).waitUntil(kept);
});

addEventListener("fetch", (any) => {
  const event = any as WorkerEvent;
  const { origin, pathname } = new URL(event.request.url);
  const isPage = [folder, page, `${folder}index`].includes(origin + pathname);
  if (isPage) event.respondWith(respond(event));
});

export {};
