// Values that this browser keeps between visits, by name. Every call fails if it has no storage for the page.

const open = (name) =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open(`taquin-${name}`);
    request.onupgradeneeded = () => request.result.createObjectStore("values");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export function storage(name) {
  async function transact(mode, act) {
    // A connection that was kept would be closed for good when the user clears the site's data.
    const database = await open(name);
    const transaction = database.transaction("values", mode);
    const request = act(transaction.objectStore("values"));
    database.close();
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
    clear: () => transact("readwrite", (values) => values.clear()),
    remove: (key) => transact("readwrite", (values) => values.delete(key)),
  };
}
