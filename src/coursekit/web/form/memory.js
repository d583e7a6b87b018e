// Keeps a form's file and choices for Back and reload, and for no longer than the tab is open.
// A file is too large for sessionStorage. So it is cached in cipher, and only the key is kept there.
const CACHE = "coursekit-form";
const DAY = 24 * 60 * 60 * 1000;
const ITEM = `${CACHE} ${location.pathname}`;

const noted = () => JSON.parse(sessionStorage.getItem(ITEM)) ?? {};
const note = (facts) => sessionStorage.setItem(ITEM, JSON.stringify({ ...noted(), ...facts }));
const random = (length) => [...crypto.getRandomValues(new Uint8Array(length))];

async function cipher(direction, { key, iv }, bytes) {
  const secret = await crypto.subtle.importKey("raw", new Uint8Array(key), "AES-GCM", false, [direction]);
  return crypto.subtle[direction]({ name: "AES-GCM", iv: new Uint8Array(iv) }, secret, bytes);
}

// Deletes this tab's file, and what closed tabs have left, which nobody can read any more.
async function sweep(own) {
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) {
    if (url === own || Date.now() - new URL(url).searchParams.get("kept") > DAY) await cache.delete(url);
  }
}

async function forget() {
  const { address } = noted();
  sessionStorage.removeItem(ITEM);
  await sweep(address);
}

async function keepFile({ name, sample, content }) {
  const lock = { key: random(32), iv: random(12) };
  const address = new URL(`?kept=${Date.now()}`, location).href;
  note({ name, sample, lock, address });
  if (sample) return;
  const [cache, locked] = await Promise.all([caches.open(CACHE), cipher("encrypt", lock, content)]);
  await cache.put(address, new Response(locked));
  if (noted().address !== address) await cache.delete(address); // It was forgotten meanwhile.
}

async function unlock({ address, lock }) {
  const kept = await caches.match(address, { cacheName: CACHE });
  return new Uint8Array(await cipher("decrypt", lock, await kept.arrayBuffer()));
}

async function recall() {
  const { name, sample, request, ...place } = noted();
  const content = name && !sample ? await quietly(unlock)(place) : undefined;
  if (await quietly(() => caches.has(CACHE))()) quietly(sweep)();
  return name && { file: { name, sample, content }, request };
}

// The form works without storage, as on a full disk or a host without HTTPS.
const quietly =
  (action) =>
  async (...inputs) => {
    try {
      return await action(...inputs);
    } catch (error) {
      console.warn(error);
    }
  };

export const memory = {
  keepFile: quietly(keepFile),
  keepRequest: quietly((request) => note({ request })),
  recall: quietly(recall),
  forget: quietly(forget),
};
