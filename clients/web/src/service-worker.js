// Lets the installed app open without a network. The server's files always come first, so a new
// release needs no new worker, and no call of the API is ever kept.
const FILES = ["./", "table.js", "table.css", "icon.svg"].map(
  (file) => new URL(file, location).href,
);
const shelf = () => caches.open("kozyr");

addEventListener("install", (event) => {
  event.waitUntil(shelf().then((cache) => cache.addAll(FILES)));
});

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
  const isAway = response.type === "error" || response.status >= 500;
  return (isAway && (await cache.match(file))) || response;
}
