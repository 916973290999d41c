export const WEIGHTS = new URL('./files/params_shard_0.bin', import.meta.url);
export const LIBRARY = new URL('./files/model.wasm', import.meta.url);
