// Expressions whose values in the sandbox must be those of the engine around it, given English and UTC.

/** The source of an expression for the value, or for the error's name, spelt so that JSON loses nothing of it. */
export const outcomeOf = (expression: string): string => `(async () => {
  const spell = (key, value) =>
    value === undefined || typeof value === 'bigint' || typeof value === 'number'
      ? typeof value + (Object.is(value, -0) ? '-' : '') + value
      : value instanceof Map || value instanceof Set ? [value.constructor.name, ...value] : value;
  try {
    return JSON.stringify(await (async () => { return ${expression} })(), spell);
  } catch (error) {
    return ['threw', error.name, error instanceof Error, error instanceof DOMException].join();
  }
})()`;

const DATE = 'new Date(Date.UTC(2024, 2, 7, 15, 4, 5))';
const block = (statements: string): string => `(async () => { ${statements} })()`;

export const LOCALES = [
  '[1234567.891, -0, NaN, -Infinity, 10n ** 25n].map((n) => n.toLocaleString("en-US"))',
  '[(1234.5).toLocaleString(), (1234.5).toLocaleString("de-DE"), (1234567).toLocaleString(["zz", "en-IN"])]',
  '(1234.5).toLocaleString("zz")',
  '(5).toLocaleString("en-US", { style: "currency", currency: "EUR" })',
  '(5).toLocaleString("en-US", Object.create({ minimumFractionDigits: 2 }))',
  '(5).toLocaleString("en-US", { style: "currency" })',
  '(5).toLocaleString("en_US")',
  '(5).toLocaleString(null)',
  `[[1234.5, null, ${DATE}, [1e4]].toLocaleString("de"), new Uint16Array([1e4, 2]).toLocaleString()]`,
  '["b", "A", "a", "é", "Z", "ä", "_", "10", "9", "\\0", "\\ud83d"].sort((a, b) => a.localeCompare(b))',
  '["a10", "a9", "A9"].sort((a, b) => a.localeCompare(b, undefined, { numeric: true, sensitivity: "base" }))',
  '["z", "ä", "a"].sort(new Intl.Collator("sv").compare)',
  '["a".localeCompare(), "2".localeCompare(10)]',
  '"a".localeCompare("b", "no such locale")',
  '["i".toLocaleUpperCase("tr"), "I".toLocaleLowerCase("tr"), "iß".toLocaleUpperCase()]',
  '["NFC", "NFD", "NFKC", "NFKD"].map((form) => "\\u1e9b\\u0323é한ﬁ".normalize(form))',
  `["toLocaleString", "toLocaleDateString", "toLocaleTimeString", "toString", "toTimeString"].map((key) => ${DATE}[key]())`,
  `${DATE}.toLocaleDateString("fr-FR", { weekday: "long", month: "long", day: "numeric" })`,
  `${DATE}.toLocaleTimeString("en-GB", { timeZone: "Asia/Tokyo" })`,
  `${DATE}.toLocaleTimeString("en-GB", { timeZone: "Nowhere" })`,
  '[new Date(NaN).toLocaleDateString(), String(new Date(NaN))]',
  `new Intl.DateTimeFormat("en-US", { dateStyle: "medium" }).formatToParts(${DATE})`,
  `new Intl.DateTimeFormat("en-US").formatRange(0, ${DATE})`,
  'Intl.DateTimeFormat().format() === new Date().toLocaleDateString()',
  'Intl.DateTimeFormat().resolvedOptions().locale',
  'new Intl.DateTimeFormat().format(new Date(NaN))',
  '[1500, "2500000", 3n, { valueOf: () => 4e9 }].map(new Intl.NumberFormat("en", { notation: "compact" }).format)',
  '[1, 2, 3, 11].map((n) => new Intl.PluralRules("en", { type: "ordinal" }).select(n))',
  'Intl.PluralRules()',
  '[-1, -0, 2].map((n) => new Intl.RelativeTimeFormat("en").format(n, "day"))',
  'new Intl.ListFormat("en").format(new Set("abc"))',
  'new Intl.DisplayNames("en", { type: "region" }).of("PT")',
  '[...new Intl.Segmenter().segment("👨‍👩‍👧é!")]',
  'new Intl.Segmenter("en", { granularity: "word" }).segment("It is so.").containing(4)',
  '[new Intl.Locale("zh").maximize().script, (1e4).toLocaleString(new Intl.Locale("de"))]',
  '[Intl.getCanonicalLocales("EN-us"), Intl.Collator.supportedLocalesOf(["de", "zz"]), Intl.supportedValuesOf("unit")]',
  '[Intl.Collator() instanceof Intl.Collator, String(Intl.Collator()), Intl.Collator.name, URL.name]',
  'new (class extends Intl.NumberFormat { twice(n) { return this.format(2 * n) } })("en").twice(600)',
];

export const WEB = [
  block(`const url = new URL("../ä b?x=1&y=%20#top", "HTTPS://me:pw@Bücher.example:443/a/b/c");
    return [url, url.origin, url.username, url.host, url.port, url.pathname, url.search, url.hash, [...url.searchParams]]`),
  'new URL("no scheme")',
  '[URL.canParse("a:b"), URL.canParse("/b"), URL.canParse("/b", new URL("http://a.example"))]',
  block(`const url = new URL("http://a.example/?a=1&b=2"), { searchParams } = url, seen = [];
    searchParams.set("a", "x y"); url.port = 81; url.port = "no"; seen.push(url.href);
    url.search = "c=3"; seen.push(searchParams.get("c"));
    searchParams.delete("c"); return [...seen, url.href, searchParams === url.searchParams]`),
  block('new URL("a:b").href = "no scheme"'),
  block(`const params = new URLSearchParams("?b=1&a=%E2%82%AC+x&b=2&c&=&d=%zz");
    params.append("b", 3); params.delete("b", "2"); params.sort(); params.set("e", "\\ud83d&");
    return [String(params), params.size, params.getAll("b"), params.get("z"), params.has("b", "1"), [...params.keys()], [...params.values()]]`),
  '[{ a: [1, 2], b: undefined }, [["a", 1]], new Map([["a", "~*"]]), new URLSearchParams("q=1"), 5, undefined].map((init) => `${new URLSearchParams(init)}`)',
  'new URLSearchParams([["a"]])',
  'new URLSearchParams().append("a")',
  block(`const params = new URLSearchParams("a=1&b=2&c=3");
    params.forEach((value, name) => params.delete(name)); return Object.fromEntries(params)`),
  '[new TextEncoder().encode("a€😀\\0\\ud83d"), new TextEncoder().encode()]',
  block(
    'const bytes = new Uint8Array(5); return [{ ...new TextEncoder().encodeInto("a€😀", bytes) }.read, bytes]',
  ),
  '[{}, { ignoreBOM: true }].map((options) => new TextDecoder("utf8", options).decode(Uint8Array.of(239, 187, 191, 97, 0, 255).buffer))',
  'new TextDecoder("utf-16le").decode(Uint16Array.of(1, 0x20ac, 2).subarray(1, 2))',
  'new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.of(255))',
  'new TextDecoder("no such encoding")',
  'new TextDecoder().decode("text")',
  block(`const decoder = new TextDecoder(), bytes = new TextEncoder().encode("\\ufeffa€\\ufeff😀😀").slice(0, -1);
    return [...Array.from(bytes, (byte) => decoder.decode(Uint8Array.of(byte), { stream: true })), decoder.decode()]`),
  '[btoa("hé\\0"), btoa(12), atob(" aOk A"), atob("YQ")]',
  'btoa("€")',
  'atob("*")',
  'structuredClone([new Map([[{}, new Set([1n])]]), new Date(5), -0, , new Uint8Array([1]), JSON.parse(\'{"__proto__":1}\')])',
  block(`const value = { pattern: /a/gi, boxed: new String("s"), own: new (class { a = 1; get b() { return 2 } })() };
    const copy = structuredClone(Object.assign(value, { value }));
    return [copy.value === copy, String(copy.pattern), typeof copy.boxed, copy.own.constructor.name, copy.own.b]`),
  block(`const { name, message, cause, extra } = structuredClone(Object.assign(new RangeError("no", { cause: [1] }), { extra: 1 }));
    return [name, message, cause, extra]`),
  block(`const { buffer } = Uint8Array.of(1, 2, 3);
    const [view, bytes] = structuredClone([new DataView(buffer, 1), new Uint8Array(buffer)], { transfer: [buffer] });
    return [view.getUint8(0), view.buffer === bytes.buffer, buffer.byteLength]`),
  ...['{ f() {} }', 'Symbol()', 'new WeakMap()', 'Promise.resolve()', '[].values()'].map(
    (value) => `structuredClone(${value})`,
  ),
  block(`const order = [];
    await new Promise((go) => {
      const id = setInterval((mark) => order.push(mark) > 4 && go(clearInterval(id)), 2, "interval");
      clearTimeout(setTimeout(() => order.push("cleared")));
      queueMicrotask(() => order.push("microtask"));
      order.push("now");
    });
    return order`),
];

export const ENGINE = [
  ...['(a, b) => a > b', '(a, b) => (a % 3 > b % 3 ? 1 : -1)', '(a, b) => (a % 3) - (b % 3)', '() => -1'].map(
    (compare) =>
      `[0, 1, 2, 5, 12, 63].map((length) => Array.from({ length }, (_, at) => (at * 37 + 11) % 64).sort(${compare}))`,
  ),
  'Array.from({ length: 200 }, (_, at) => at).toSorted((a, b) => (a % 7) - (b % 7))',
  '[[3, undefined, , 1].sort((a, b) => a - b), [10, 9].sort()]',
  '[2n, 1n].sort((a, b) => a - b)',
  '[2, 1].sort(null)',
  '["log", "log10", "exp", "sin", "cos", "tanh", "hypot"].map((key) => Array.from({ length: 50 }, (_, n) => Math[key](n, 2, 3)))',
  '[Math.log(243) / Math.log(3), Math.sin(-0), Math.log("1"), Math.hypot(), Math.atan2(1), [1, 4].map(Math.log2)]',
  'Math.log(1n)',
  block('const error = {}; Error.captureStackTrace(error); return [typeof error.stack, Object.keys(error)]'),
];
