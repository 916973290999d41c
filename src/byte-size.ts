export function byteSize(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.round(bytes / 1e3)} kB`;
}

export const downloadWords = ({ bytes, atMost }: { bytes: number; atMost?: boolean }): string =>
  (atMost ? 'up to ' : '') + byteSize(bytes);
