import type { Task } from '../../tasks/task.ts';
import { type Adapter, mayHold } from '../gpu.ts';
import { findEntry, gpuBytes, variantId } from './catalog.ts';

const SMALLEST = 'Qwen3-0.6B';
/** The best first. */
const FOR_CODE = ['Qwen3-4B', 'Qwen2.5-Coder-1.5B-Instruct'];
const FOR_THE_REST = ['Qwen3-4B', 'Qwen3-1.7B'];

/** The best model for a task that the adapter is likely to hold. */
export function recommendation(task: Task, adapter?: Adapter): string {
  const fits = (id: string): boolean => {
    const entry = findEntry(id);
    return !adapter || (entry !== undefined && mayHold(adapter, gpuBytes(variantId(entry, adapter.f16))));
  };
  return (task.writesPrograms ? FOR_CODE : FOR_THE_REST).find(fits) ?? SMALLEST;
}
