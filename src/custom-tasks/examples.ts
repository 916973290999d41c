import type { CustomTask } from './file.ts';

/** Examples to start from: a check with feedback, a check of a format, and criteria alone. */
export const EXAMPLE_TASKS: readonly CustomTask[] = [
  {
    name: 'A sentence with given words',
    criteria: 'One sentence of at most 15 words. It uses every listed word exactly as it is spelled.',
    check: String.raw`function check(answer, question) {
  const wordsOf = (text) => text.toLowerCase().match(/[\p{L}'-]+/gu) ?? [];
  const wanted = wordsOf(question.split(':').pop());
  const words = wordsOf(answer);
  const missing = wanted.filter((word) => !words.includes(word));
  const faults = missing.map((word) => 'It lacks the word "' + word + '".');
  if (words.length > 15) faults.push('It has ' + words.length + ' words, and may have 15.');
  if (/[.!?]\s+\S/.test(answer)) faults.push('It is more than one sentence.');
  return { score: 1 - faults.length / (wanted.length + 2), feedback: faults.join(' ') };
}`,
    prompts: {},
    examples: [
      'Write a sentence with these words: river, piano, yesterday',
      'Write a sentence with these words: ladder, soup, quietly, moon',
    ],
  },
  {
    name: 'A contact as JSON',
    criteria: 'A JSON object with the keys name, email and city. Copy each value from the text.',
    check: `function check(answer, question) {
  const contact = JSON.parse(answer);
  const keys = ['name', 'email', 'city'];
  const isCopied = (value) => typeof value === 'string' && value !== '' && question.includes(value);
  const wrong = keys.filter((key) => !isCopied(contact[key]));
  return {
    score: 1 - wrong.length / keys.length,
    feedback: 'These keys need a value copied from the text: ' + wrong.join(', ') + '.',
  };
}`,
    prompts: {},
    examples: [
      'Hello, this is Mara Lindqvist. I have just moved to Tampere, so please write to mara.l@example.org from now on.',
      'Our speaker from Accra, Kofi Mensah (kofi@example.com), lands on Friday.',
    ],
  },
  {
    name: 'Explain it to a child',
    criteria: 'At most three short sentences. No technical words. One comparison with something at home.',
    check: '',
    prompts: {},
    examples: ['Why does ice float?', 'How does a vaccine work?'],
  },
];
