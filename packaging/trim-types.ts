// Cuts lib/types down to what the library's exports refer to. tsc declares every inner module too, and those
// import WebLLM's declarations, which fail in any project that does not set `skipLibCheck`.
import { appendFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import ts from 'typescript';

const FOLDER = resolve('lib/types');
const ENTRY = resolve(FOLDER, 'index.d.ts');

const paths = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.d.ts'))
  .map((name) => resolve(FOLDER, name));
const program = ts.createProgram(paths, { module: ts.ModuleKind.Preserve, types: [], noLib: true });
const checker = program.getTypeChecker();
const isOwn = (node: ts.Node): boolean => resolve(node.getSourceFile().fileName).startsWith(FOLDER + sep);

/** The statement that a declaration stands in, or its own part of an import. */
const unitOf = (declaration: ts.Node): ts.Node =>
  ts.findAncestor(
    declaration,
    (node) => ts.isSourceFile(node) || ts.isImportSpecifier(node) || ts.isSourceFile(node.parent),
  )!;

/** Adds the declaration of every name under the node, and of the name that an import or export passes on. */
function addReferences(node: ts.Node, needed: Set<ts.Node>): void {
  const exportsAll = ts.isExportDeclaration(node) && !node.exportClause;
  const name = exportsAll ? node.moduleSpecifier : ts.isIdentifier(node) && node;
  const symbol = name && checker.getSymbolAtLocation(name);
  if (symbol) {
    const original =
      symbol.flags & ts.SymbolFlags.Alias ? checker.getImmediateAliasedSymbol(symbol) : undefined;
    const declarations = [...(symbol.declarations ?? []), ...(original?.declarations ?? [])];
    for (const declaration of declarations.filter(isOwn)) needed.add(unitOf(declaration));
  }
  node.forEachChild((child) => addReferences(child, needed));
}

/** The statement's text, less what is not needed. */
function trimmed(statement: ts.Statement, needed: Set<ts.Node>): string {
  const names = ts.isImportDeclaration(statement) && statement.importClause?.namedBindings;
  if (!names || !ts.isNamedImports(names)) return needed.has(statement) ? statement.getFullText() : '';
  const kept = names.elements.filter((name) => needed.has(name)).map((name) => name.getText());
  if (kept.length === 0 && !needed.has(statement)) return '';
  return statement.getFullText().replace(names.getText(), () => `{ ${kept.join(', ')} }`);
}

const needed = new Set<ts.Node>([program.getSourceFile(ENTRY)!]);
// The loop also visits what is added while it runs.
for (const node of needed) {
  if (ts.isSourceFile(node)) node.statements.forEach((statement) => needed.add(statement));
  else addReferences(node, needed);
}

for (const path of paths) {
  const text = program
    .getSourceFile(path)
    ?.statements.map((statement) => trimmed(statement, needed))
    .join('');
  if (text) writeFileSync(path, `${text.trim()}\n`);
  else rmSync(path);
}

// A back end adds its description to `Descriptions` from a file that no export refers to.
for (const augmentation of [...needed].filter(ts.isModuleDeclaration)) {
  const { fileName } = augmentation.getSourceFile();
  // Only a module can add to another, and trimming may have left it no import or export.
  appendFileSync(fileName, 'export {};\n');
  const path = relative(FOLDER, fileName).replaceAll(sep, '/');
  appendFileSync(ENTRY, `import './${path.replace(/\.d\.ts$/, '.ts')}';\n`);
}
