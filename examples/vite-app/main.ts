// A search with WebLLM in an app of your own. docs/guides/use-the-library.md says how to run it.
import { solve, webllmModel } from 'branchwork';

const form = document.querySelector('form')!;
const button = form.querySelector('button')!;
const show = (text: string): void => void (form.querySelector('output')!.value = text);
const typed = (name: string): string => (form.elements.namedItem(name) as HTMLInputElement).value;

async function search(): Promise<string> {
  const model = webllmModel({
    model: typed('model'),
    library: typed('library') || undefined,
    onProgress: ({ phase, fraction }) => show(`${phase} ${Math.round(fraction * 100)}%`),
  });
  try {
    const { status, answer, error, spent } = await solve({
      task: 'game24',
      problem: typed('problem'),
      model,
      budget: { steps: 5000 },
    });
    return `${status} after ${spent.generatedTokens} tokens: ${answer ?? error ?? 'no answer'}`;
  } finally {
    await model.unload();
  }
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  button.disabled = true;
  show(await search().catch(String));
  button.disabled = false;
});
