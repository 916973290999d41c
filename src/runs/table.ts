import { createStore, promisifyRequest, type UseStore } from 'idb-keyval';

type Action<Value> = (records: IDBObjectStore) => Promise<Value>;

/** Every key that begins so. An array sorts after every number and string. */
export const under = (...prefix: IDBValidKey[]): IDBKeyRange => IDBKeyRange.bound(prefix, [...prefix, []]);

export const read = <Value>(request: IDBRequest): Promise<Value> =>
  promisifyRequest(request as IDBRequest<Value>);

/** idb-keyval's own writes commit what came before a `put` that throws, and can reject with no cause. */
function allOrNothing<Value>(records: IDBObjectStore, change: Action<Value>): Promise<Value> {
  const { transaction } = records;
  return new Promise<Value>((resolve, reject) => {
    const changing = change(records);
    transaction.oncomplete = () => resolve(changing);
    transaction.onabort = () => reject(transaction.error ?? new Error('The browser gave up the write.'));
    changing.catch((error: Error) => {
      reject(transaction.error ?? error);
      // A failed request aborts its transaction, but a `put` that throws does not.
      if (!transaction.error) transaction.abort();
    });
  });
}

/** A table in IndexedDB. Each call is one transaction, so a closed tab or a full disk leaves no half of one. */
export class Table {
  private use?: UseStore;

  constructor(
    private readonly database: string,
    private readonly name: string,
  ) {}

  view<Value>(action: Action<Value>): Promise<Value> {
    return this.transact('readonly', action);
  }

  /** `change` must be an async function. Resolves once it is committed, which is when a full disk shows. */
  write<Value>(change: Action<Value>): Promise<Value> {
    return this.transact('readwrite', (records) => allOrNothing(records, change));
  }

  private async transact<Value>(mode: IDBTransactionMode, action: Action<Value>): Promise<Value> {
    try {
      return await (this.use ??= createStore(this.database, this.name))(mode, action);
    } catch (error) {
      // Safari can lose a connection without the event on which idb-keyval would open another.
      const { name } = (error ?? {}) as Partial<Error>;
      if (name === 'InvalidStateError' || name === 'UnknownError') this.use = undefined;
      throw error;
    }
  }
}
