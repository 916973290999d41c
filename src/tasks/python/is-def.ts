/** Whether a signature is a Python `def`. It imports nothing, so that any part of the page can ask. */
export const isPythonDef = (signature: string): boolean =>
  /^[ \t]*(?:async +)?def +[\p{ID_Continue}]+ *[([]/mu.test(signature);
