import type { ModelStorage } from '../storage.ts';
import { deleteModel, isStored } from './cached.ts';
import { downloadSize } from './download-size.ts';
import { explainStorage } from './fault-words.ts';
import { folderAt } from './folder-address.ts';
import { noteOwnModel } from './own-models.ts';
import { readFolder } from './read-folder.ts';
import type { WebllmDescription } from './source.ts';
import { deleteItem, listModels } from './inventory.ts';
import { storeFolder } from './store-folder.ts';
import { checkFolderIsStored } from './stored.ts';

const sourceWords = ({ model, library }: WebllmDescription): string =>
  library === undefined
    ? 'from huggingface.co, and its program from raw.githubusercontent.com'
    : `of weights from ${new URL(model).host}, and a program from ${new URL(library).host}. Go on only if you trust that source`;

export const webllmStorage: ModelStorage<WebllmDescription> = {
  listModels,
  delete: deleteItem,
  async pendingDownload(model) {
    await checkFolderIsStored(model).catch(explainStorage);
    if (await isStored(model)) return undefined;
    return { ...(await downloadSize(model)), source: sourceWords(model) };
  },
  noteUse(model) {
    if (!folderAt(model.model)) noteOwnModel(model);
  },
  async clearCache(model) {
    if (!folderAt(model.model)) await deleteModel(model);
  },
  async readFolder(files) {
    const folder = await readFolder(files);
    const { name, libraries } = folder;
    return { name, libraries, store: (...how) => storeFolder(folder, ...how) };
  },
};
