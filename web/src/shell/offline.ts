// The service worker. It keeps the newest copy of the page, and serves it when the network fails.

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const folder = new URL("./", location.href).href;
const page = `${folder}index.html`;
const cache = () => caches.open("digit-kings");

async function newest(request: Request): Promise<Response> {
  try {
    const response = await fetch(request);
    if (response.ok) await (await cache()).put(page, response.clone());
    return response;
  } catch {
    return (await (await cache()).match(page)) ?? Response.error();
  }
}

addEventListener("install", (event) => {
  (event as WorkerEvent).waitUntil(newest(new Request(folder)));
});

addEventListener("fetch", (any) => {
  const event = any as WorkerEvent;
  const { origin, pathname } = new URL(event.request.url);
  if ([folder, page].includes(origin + pathname)) event.respondWith(newest(event.request));
});

export {};
