import { TARGET } from './puzzle.ts';
import { ID_NAMES, type Layout, PROBLEM_NAMES } from '../layout.ts';

/** The rules grade an answer, so a row keeps no reference. */
export const GAME24_LAYOUT: Layout = {
  columns: {
    // The benchmark picks puzzles by rank, so that comes before any other id.
    id: [['rank'], ...ID_NAMES],
    puzzle: [['puzzle'], ['cards', 'hand', 'nums', 'digits'], ...PROBLEM_NAMES, ['numbers']],
    target: [['target', 'goal']],
  },
  problemRoles: ['puzzle'],
  read(cells, { target = TARGET }) {
    const own = cells.text('target');
    if (own !== undefined && Number(own) !== target) {
      throw cells.fault(
        'target',
        `is ${own}, but the option target is ${target}. A file has one target: set the option to it.`,
      );
    }
    const numbers = cells.value('puzzle');
    return { text: Array.isArray(numbers) ? numbers.join(' ') : (cells.text('puzzle') ?? '') };
  },
};
