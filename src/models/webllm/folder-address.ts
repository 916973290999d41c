// WebLLM knows a model only by its addresses, so one from a folder is cached under addresses that no host can have.
import type { OwnDescription } from './source.ts';

export const ORIGIN = 'https://branchwork.invalid';
const WEIGHTS = /^https:\/\/branchwork\.invalid\/([\da-f]{32})\/([^/?#]+)\/resolve\/main\//;
const SHOWN_DIGITS = 6;

/** The fingerprint is of the contents, so two folders of one name share neither files nor saved runs. */
export function describeFolder(fingerprint: string, name: string): OwnDescription {
  return {
    kind: 'webllm',
    model: `${ORIGIN}/${fingerprint}/${encodeURIComponent(name)}/resolve/main/`,
    // The name stays out of this, since WebLLM fetches any library with "localhost" in its address.
    library: `${ORIGIN}/${fingerprint}/model.wasm`,
  };
}

/** The model from a folder that an address, or the address of one of its files, belongs to. */
export function folderAt(url: string): { model: OwnDescription; label: string } | undefined {
  const [, fingerprint, encoded] = WEIGHTS.exec(url) ?? [];
  if (!fingerprint || !encoded) return undefined;
  try {
    const name = decodeURIComponent(encoded);
    return {
      model: describeFolder(fingerprint, name),
      label: `${name} (${fingerprint.slice(0, SHOWN_DIGITS)})`,
    };
  } catch {
    return undefined;
  }
}
