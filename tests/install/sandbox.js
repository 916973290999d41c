// Runs in the project that installed Branchwork. The sandbox's worker and wasm must be found from there.
import { checkAnswer } from 'branchwork';

const BODIES = ['for (;;);', 'return depth(n) + 1', 'return n ? depth(n - 1) + 1 : 0'];
const grade = (body) =>
  checkAnswer('code', 'function depth(n)\ndepth(300) => 300', `function depth(n) {${body}}`);

globalThis.gradeBodies = () => Promise.all(BODIES.map(grade));
