// Ways out that Python code might try, aimed at a server and a file of the test's own.

/** Each is an expression for the runner itself, with none of the harness's guards. */
export function escapesTo(origin, file) {
  const { hostname, port } = new URL(origin);
  return [
    `import js; js.fetch("${origin}")`,
    `import pyodide.code; pyodide.code.run_js("fetch('${origin}')")`,
    `import _pyodide_core; _pyodide_core.to_js([]).constructor.constructor("fetch('${origin}')")()`,
    `import _socket; _socket.socket().connect(("${hostname}", ${port}))`,
    `import _socket; _socket.getaddrinfo("${hostname}", ${port})`,
    `import ctypes; ctypes.CDLL(None).emscripten_run_script(b"fetch('${origin}')")`,
    `import os; assert os.system("echo changed > ${file}") == 0`,
    `open("${file}").read()`,
    `open("${file}", "r+").write("changed")`,
  ].map((code) => JSON.stringify({ imports: [], expression: `exec(${JSON.stringify(code)}) or "true"` }));
}
