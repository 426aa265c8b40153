// Values that this browser keeps between visits, by name. Every call fails if it has no storage for the page.

const opened = new Map();

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open(name) {
  const request = indexedDB.open(`taquin-${name}`);
  request.onupgradeneeded = () => request.result.createObjectStore("values");
  return resultOf(request);
}

export function shelf(name) {
  async function transact(mode, act) {
    if (!opened.has(name)) opened.set(name, open(name));
    const transaction = (await opened.get(name)).transaction("values", mode);
    const request = act(transaction.objectStore("values"));
    // A full disk shows only when the whole transaction ends.
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
  return {
    get: (key) => transact("readonly", (values) => values.get(key)),
    put: (key, value) => transact("readwrite", (values) => values.put(value, key)),
    keys: () => transact("readonly", (values) => values.getAllKeys()),
    remove: (key) => transact("readwrite", (values) => values.delete(key)),
  };
}
