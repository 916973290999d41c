// Checks a folder of MLC weights that the user has picked.
import * as z from 'zod/mini';
import { InputError, quote } from '../../errors.ts';
import { parseJson } from '../../json.ts';
import { CONFIG_FILE, INDEX_FILE, tensorIndex, TOKENIZER_FILES } from './stored.ts';

/** What MLC called the index before. Its format is the same. */
const OLD_INDEX_FILE = 'ndarray-cache.json';
/** For the files that are read whole to be checked. Real ones have at most a third of this. */
const MAX_CHECKED_BYTES = 100e6;
const ANY_FOLDER = 'https://branchwork.invalid/folder/';

const chatConfig = z.object({ tokenizer_files: z.array(z.string()), conv_template: z.object({}) });
const tokenizer = z.object({ model: z.object({}) });

export interface ModelFolder {
  name: string;
  config: File;
  /** The index, the tokenizer and the shards, by the paths at which WebLLM looks for them. */
  weights: Map<string, File>;
  /** Every .wasm file in the folder. */
  libraries: File[];
}

const damaged = ({ name }: File, why: string): InputError =>
  new InputError(`${quote(name, 80)} is damaged: ${why}.`);

export function bytesOf(file: File): Promise<ArrayBuffer> {
  return file.arrayBuffer().catch((cause: unknown) => {
    throw new InputError(`${quote(file.name, 80)} could not be read. Was it moved or changed?`, { cause });
  });
}

function smallBytesOf(file: File): Promise<ArrayBuffer> {
  if (file.size > MAX_CHECKED_BYTES) throw new InputError(`${quote(file.name, 80)} may be at most 100 MB.`);
  return bytesOf(file);
}

async function readJson<Value>(file: File, schema: z.ZodMiniType<Value>): Promise<Value> {
  const json = parseJson(new TextDecoder().decode(await smallBytesOf(file)));
  if (json === undefined) throw damaged(file, 'it is not JSON');
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  throw damaged(file, `it has no usable ${error.issues[0]?.path.join('.') || 'contents'}`);
}

/** The config may lie below the picked folder, as it does under `resolve/main/`. */
function findConfig(files: File[], name: string): File {
  const depth = (file: File): number => file.webkitRelativePath.split('/').length;
  const [config, rival] = files
    .filter((file) => file.name === CONFIG_FILE)
    .sort((a, b) => depth(a) - depth(b));
  if (!config)
    throw new InputError(`${quote(name, 80)} has no ${CONFIG_FILE}. Pick a folder of MLC weights.`);
  if (rival && depth(rival) === depth(config))
    throw new InputError(`${quote(name, 80)} holds several models. Pick the folder of one.`);
  return config;
}

export async function readFolder(files: File[]): Promise<ModelFolder> {
  const name = files[0]?.webkitRelativePath.split('/')[0];
  if (!name) throw new InputError('That folder is empty.');
  const config = findConfig(files, name);
  const root = config.webkitRelativePath.slice(0, -CONFIG_FILE.length);
  const byPath = new Map(files.map((file) => [file.webkitRelativePath, file]));
  const need = (path: string): File => {
    const file = byPath.get(root + path);
    if (!file) throw new InputError(`${quote(path, 80)} is missing from ${quote(name, 80)}.`);
    return file;
  };

  const { tokenizer_files: offered } = await readJson(config, chatConfig);
  const tokenizerName = TOKENIZER_FILES.find((known) => offered.includes(known));
  if (!tokenizerName) throw damaged(config, `it names neither ${TOKENIZER_FILES.join(' nor ')}`);
  if (tokenizerName.endsWith('.json')) await readJson(need(tokenizerName), tokenizer);
  const index = byPath.get(root + INDEX_FILE) ?? byPath.get(root + OLD_INDEX_FILE) ?? need(INDEX_FILE);
  const { records } = await readJson(index, tensorIndex);
  if (records.length === 0) throw damaged(index, 'it lists no weights');

  const weights = new Map([
    [INDEX_FILE, index],
    [tokenizerName, need(tokenizerName)],
  ]);
  for (const { dataPath, nbytes } of records) {
    // WebLLM reads the path as an address, which must not lead out of the folder.
    if (
      !URL.canParse(dataPath, ANY_FOLDER) ||
      new URL(dataPath, ANY_FOLDER).href !== ANY_FOLDER + encodeURI(dataPath)
    )
      throw damaged(index, `${quote(dataPath, 80)} is not a path within the folder`);
    const shard = need(dataPath);
    if (shard.size !== nbytes) throw damaged(shard, `it has ${shard.size} bytes, and should have ${nbytes}`);
    weights.set(dataPath, shard);
  }
  return { name, config, weights, libraries: files.filter((file) => file.name.endsWith('.wasm')) };
}

export async function checkLibrary(file: File): Promise<void> {
  if (!WebAssembly.validate(await smallBytesOf(file)))
    throw new InputError(`${quote(file.name, 80)} is damaged, or is not a WebAssembly model library.`);
}
