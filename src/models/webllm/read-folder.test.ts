import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeFolder, folderAt } from './folder-address.ts';
import { checkLibrary, readFolder } from './read-folder.ts';
import { describeWebllm } from './source.ts';

const RIG = 'tests/fixtures/rig';
const FILES = Object.fromEntries(readdirSync(RIG).map((name) => [name, readFileSync(`${RIG}/${name}`)]));
const indexOf = (dataPath) => JSON.stringify({ records: [{ dataPath, nbytes: 1 }] });

/** The rig's folder as a browser hands it over. A change to `undefined` leaves a file out. */
function picked(changes = {}, at = 'mine') {
  return Object.entries({ ...FILES, ...changes })
    .filter(([, contents]) => contents !== undefined)
    .map(([path, contents]) =>
      Object.assign(new File([contents], path.split('/').at(-1)), { webkitRelativePath: `${at}/${path}` }),
    );
}

test.each([
  [{ 'mlc-chat-config.json': undefined }, /"mine" has no mlc-chat-config\.json/],
  [{ 'mlc-chat-config.json': '<html>' }, /"mlc-chat-config\.json" is damaged: it is not JSON/],
  [{ 'mlc-chat-config.json': '{"tokenizer_files":[]}' }, /"mlc-chat-config\.json".*no usable conv_template/],
  [{ 'tokenizer.json': undefined }, /"tokenizer\.json" is missing/],
  [{ 'tokenizer.json': FILES['tokenizer.json'].subarray(0, 99) }, /"tokenizer\.json" is damaged/],
  [{ 'tensor-cache.json': undefined }, /"tensor-cache\.json" is missing/],
  [{ 'tensor-cache.json': '{"records":[]}' }, /"tensor-cache\.json".*lists no weights/],
  [{ 'tensor-cache.json': indexOf('../up.bin') }, /not a path within the folder/],
  [{ 'tensor-cache.json': indexOf('http:out.bin'), 'http:out.bin': 'x' }, /not a path within the folder/],
  [{ 'params_shard_1.bin': undefined }, /"params_shard_1\.bin" is missing/],
  [{ 'params_shard_2.bin': 'version https://git-lfs' }, /"params_shard_2\.bin" is damaged.*23 bytes.*32768/],
])('fault %# names its file', (changes, message) =>
  expect(readFolder(picked(changes))).rejects.toThrow(message),
);

test('an empty folder, and a folder of several models, are refused', async () => {
  await expect(readFolder([])).rejects.toThrow(/empty/);
  await expect(readFolder([...picked({}, 'all/a'), ...picked({}, 'all/b')])).rejects.toThrow(
    /several models/,
  );
});

test('the files may lie in a sub-folder, and the index may have its older name', async () => {
  const renamed = { 'tensor-cache.json': undefined, 'ndarray-cache.json': FILES['tensor-cache.json'] };
  const { name, weights, libraries } = await readFolder(picked(renamed, 'mine/resolve/main'));
  expect([name, weights.size, libraries.length]).toEqual(['mine', 5, 1]);
  expect(weights.get('tensor-cache.json').name).toBe('ndarray-cache.json');
});

test('a library that is cut short is refused', async () => {
  await expect(checkLibrary(new File([FILES['model.wasm']], 'a.wasm'))).resolves.toBeUndefined();
  const half = new File([FILES['model.wasm'].subarray(0, 800_000)], 'half.wasm');
  await expect(checkLibrary(half)).rejects.toThrow(/"half\.wasm" is damaged/);
});

test.each(['rig', 'localhost', 'tree', 'a b#c?d%', '<b>模型'])('a folder may be called %j', (name) => {
  const model = describeFolder('ab'.repeat(16), name);
  expect(describeWebllm(model)).toEqual(model);
  expect(model.library).not.toContain('localhost');
  expect(folderAt(`${model.model}params_shard_0.bin`)).toEqual({ model, label: `${name} (ababab)` });
});
