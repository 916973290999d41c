import { joinFields } from '../fields.ts';
import { PYTHON_FIELDS } from './problem.ts';

export const PYTHON_EXAMPLES: readonly string[] = [
  {
    description:
      'Turn a duration such as "1h30m" into seconds. The units are h, m and s, and any may be left out.',
    signature: 'def parse_duration(text):',
    tests: 'parse_duration("1h30m") => 5400\nparse_duration("45s") => 45\nparse_duration("12m5s") => 725',
  },
  {
    description: 'Return the median of a list of numbers. An empty list is a ValueError.',
    signature: 'def median(numbers: list[float]) -> float:',
    tests:
      'def test_odd_and_even():\n    assert median([3, 1, 2]) == 2\n    assert median([0.1, 0.2]) == pytest.approx(0.15)\n\ndef test_empty():\n    with pytest.raises(ValueError):\n        median([])',
  },
  {
    description: 'Split a list into pieces of the given size, in order. The last piece may be shorter.',
    signature: 'def chunk(items, size):',
    tests: '>>> chunk([1, 2, 3, 4, 5], 2)\n[[1, 2], [3, 4], [5]]\n>>> chunk([], 4)\n[]',
  },
  {
    description: 'Return the numbers of a text, in order.',
    signature:
      'import re\n\n\ndef numbers_in(text):\n    return [int(digits) for digits in re.findall(r"\\d", text)]',
    tests: 'assert numbers_in("3 pears") == [3]\nassert numbers_in("12 by 40") == [12, 40]',
  },
].map((values) => joinFields(PYTHON_FIELDS, values));
