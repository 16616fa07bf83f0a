// Lets the installed app open without a network. The server's files always come first, and no call
// of the API is ever kept. The build names the CHUNKS.
const FILES = ["./", "table.js", "table.css", "icon.svg", ...CHUNKS.split(" ")].map(
  (file) => new URL(file, location).href,
);
const shelf = () => caches.open("kozyr");

addEventListener("install", (event) => {
  event.waitUntil(stock().then(() => skipWaiting()));
});

async function stock() {
  const cache = await shelf();
  await cache.addAll(FILES);
  for (const { url } of await cache.keys()) if (!FILES.includes(url)) await cache.delete(url);
}

addEventListener("fetch", (event) => {
  const file = event.request.url.replace(/[?#].*/, "");
  if (event.request.method === "GET" && FILES.includes(file)) {
    event.respondWith(freshest(event.request, file));
  }
});

async function freshest(request, file) {
  const cache = await shelf();
  const response = await fetch(request).catch(() => Response.error());
  if (response.ok) await cache.put(file, response.clone()).catch(console.warn);
  return (!response.ok && (await cache.match(file))) || response;
}
