// Links, and what the page works out from the form that one has filled.
import type { GpuSupport } from '../../src/models/gpu.ts';
import { methodsFor } from '../../src/settings.ts';
import { loadForm, withUsableModels } from '../../src/ui/state/form/form.ts';
import type { LinkedPage } from '../../src/ui/state/link/link-fields.ts';
import { linkWarnings } from '../../src/ui/state/link/link-warnings.ts';
import { formFromLink } from '../../src/ui/state/link/read-link.ts';
import { linkFields } from '../../src/ui/state/link/write-link.ts';
import type { Dice } from './dice.ts';
import { mutateText } from './mutate.ts';
import { SAMPLES } from './samples.ts';
import type { Target } from './target.ts';

const GPU = { available: true, f16: true } as GpuSupport;
const FORM = loadForm();
const MODELS = [
  'model=blind',
  'model=simulated&model.size=7&model.wrongApproach=0.25',
  'model=endpoint&model.url=https://models.example:8080/v1&model.name=small',
  'model=own&model.weights=https://weights.example/a&model.library=https://weights.example/a.wasm',
  'model=SmolLM2-360M-Instruct&evaluator=endpoint&evaluator.url=https://models.example',
];
const EXTRAS = ['seed=7&steps=50', 'seconds=1.5', 'prompts={"rate":{"examples":[["a","1"]],"stop":["."]}}'];
const COMPARISONS = [
  'first=lats:paper&second=cot',
  'methods=lats,cot&problems=3&budgets=2,4&unit=solutions&wordings=default',
];

function validFields(dice: Dice, page: LinkedPage): [string, string][] {
  const { task, problems } = dice.pick(SAMPLES);
  const method = dice.pick(Object.values(methodsFor(task.id)));
  const options = Object.entries({ task, method }).flatMap(([owner, { options: specs }]) =>
    Object.entries(specs)
      .filter(() => dice.oneIn(3))
      .map(([name, spec]): [string, string] => [
        `${owner}.${name}`,
        spec.kind === 'code' ? '(a) => a > 1' : String(spec.default),
      ]),
  );
  const rest = [dice.pick(MODELS), dice.pick(EXTRAS), page === 'compare' ? dice.pick(COMPARISONS) : ''];
  const preset = dice.pick(['', ...Object.keys(method.presets)]);
  return [
    ...Object.entries({ task: task.id, problem: dice.pick(problems), method: method.id, preset }),
    ...options,
    ...new URLSearchParams(rest.join('&')),
  ];
}

export const links: Target<{ page: LinkedPage; query: string }> = {
  make(dice) {
    const page = dice.pick(['solve', 'compare'] as const);
    const fields = validFields(dice, page);
    const [field, change] = [dice.pick(fields), dice.below(4)];
    if (change === 0) fields.splice(fields.indexOf(field), 1);
    if (change > 1) field[1] = mutateText(field[1], dice);
    const query = new URLSearchParams(fields).toString();
    return { page, query: change === 1 ? mutateText(query, dice) : query };
  },
  read({ page, query }) {
    const fields = new URLSearchParams(query);
    const form = formFromLink(FORM, fields, page);
    linkWarnings(form, fields, GPU);
    linkFields(withUsableModels(form, GPU), GPU, page);
    return true;
  },
};
