// What the reviews of the last few games have found, by record. It can be found again, so it stays
// out of the store that the games need, and a failure to keep it is no error.

const [DATABASE, STORE] = ["digit-kings", "reviews"];
const MAX_KEPT = 20;

const resultOf = <Result>(request: IDBRequest<Result>) =>
  new Promise<Result>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database: Promise<IDBDatabase> | undefined;

async function reviews(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!database) {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () =>
      request.result.createObjectStore(STORE).createIndex("time", "time");
    database = resultOf(request);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

/** The engine checks the text. */
export async function kept(record: string): Promise<string | undefined> {
  try {
    const { saved } = Object(await resultOf((await reviews("readonly")).get(record)));
    return typeof saved === "string" ? saved : undefined;
  } catch {
    return undefined;
  }
}

export async function keep(record: string, saved: string): Promise<void> {
  try {
    const store = await reviews("readwrite");
    store.put({ saved, time: Date.now() }, record);
    const oldestFirst = await resultOf(store.index("time").getAllKeys());
    for (const key of oldestFirst.slice(0, -MAX_KEPT)) store.delete(key);
  } catch {
    // The next visit judges the moves again.
  }
}
