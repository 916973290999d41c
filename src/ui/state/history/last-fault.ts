import { tracked } from '../tracked.ts';
import { storageFault } from './storage.ts';

/** Why the last thing asked of a history could not be done. */
export class LastFault {
  @tracked message?: string;

  /** If `action` throws, this resolves to nothing, and the message is `failure` followed by the cause. */
  async attempt<Value>(failure: string, action: () => Promise<Value>): Promise<Value | undefined> {
    try {
      const value = await action();
      this.message = undefined;
      return value;
    } catch (error) {
      this.message = `${failure} ${storageFault(error)}`;
      return undefined;
    }
  }
}
