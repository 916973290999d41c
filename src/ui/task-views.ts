import type { TaskView } from '../tasks/view.ts';

const VIEWS = import.meta.glob<TaskView>('../tasks/*/view.ts', { eager: true, import: 'view' });

export const viewOfTask = (task: string): TaskView => VIEWS[`../tasks/${task}/view.ts`] ?? {};
