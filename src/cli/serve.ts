import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { InputError, messageOf } from '../errors.ts';
import type { Address } from './options.ts';

function explainRefusal(error: unknown, { host, port }: Address): string {
  const foreign = `${host} is not an address of this computer. Check --host.`;
  const reasons: Record<string, string> = {
    EADDRINUSE:
      `Port ${port} is in use, perhaps by another Branchwork. Stop that program, or choose another port ` +
      'with --port. The browser keeps separate runs and models for each port.',
    EACCES: `This user may not listen on port ${port}. Choose another with --port.`,
    EADDRNOTAVAIL: foreign,
    ENOTFOUND: foreign,
  };
  const { code = '' } = error as NodeJS.ErrnoException;
  return reasons[code] ?? `Could not listen on ${host}, port ${port}: ${messageOf(error)}`;
}

/** Serves the folder at exactly this address, and resolves to the address that it is bound to. */
export async function serve(folder: string, address: Address): Promise<AddressInfo> {
  if (!existsSync(join(folder, 'index.html')))
    throw new InputError(`There is no built page in ${folder}. Run npm run build.`);
  // With `dev`, files are looked up afresh and browsers revalidate them, so an upgrade shows at once.
  const sendFile = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    // The page needs no ranges, and sirv throws on one that runs backwards.
    delete request.headers.range;
    sendFile(request, response);
  });
  try {
    await once(server.listen(address.port, address.host), 'listening');
  } catch (cause) {
    throw new InputError(explainRefusal(cause, address), { cause });
  }
  return server.address() as AddressInfo;
}

/** What to tell the user, given the host that they asked for and the address that it came to. */
export function announcement(host: string, { address, port }: AddressInfo): string {
  const everyNetwork = address === '0.0.0.0' || address === '::';
  const name = everyNetwork ? '127.0.0.1' : host;
  const ready = `Branchwork is at http://${isIPv6(name) ? `[${name}]` : name}:${port}/ (Ctrl+C stops it)`;
  if (address === '::1' || address.startsWith('127.')) return ready;
  return `${ready}\nOther devices can reach this port, but without HTTPS they get no WebGPU and no offline use.`;
}
