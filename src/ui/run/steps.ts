// The path from the problem to the answer.
import { css, html, nothing, type TemplateResult } from 'lit';
import type { NodeId } from '../../search/events.ts';
import type { Log, TreeNode } from '../../search/log.ts';
import type { RunView } from '../state/run-view.ts';
import { shortened } from '../words.ts';
import { nodeSummary } from './ending.ts';

const STEP_LENGTH = 200;
/** Steps up to this long stand side by side. */
const SHORT_STEP = 44;

export const stepStyles = css`
  .steps {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    counter-reset: step;
  }
  .steps.long {
    flex-direction: column;
  }
  button.step {
    max-width: 100%;
    padding: 3px 8px;
    border-color: transparent;
    background: var(--sunken);
    font: 0.82rem/1.45 var(--mono);
    text-align: left;
    overflow-wrap: anywhere;
  }
  .steps button {
    display: flex;
    gap: 8px;
  }
  .steps.long button {
    font-family: inherit;
    font-size: 0.875rem;
  }
  .steps button::before {
    flex: none;
    counter-increment: step;
    content: counter(step) / '';
    color: var(--muted);
    padding-right: 7px;
    border-right: 1px solid var(--line-control);
  }
  button.step[aria-current='true'] {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
`;

/** Where a whole answer is one step, the path is a line of revisions, and their text would all look alike. */
function labelsOf(path: TreeNode[], { replies }: Log): string[] {
  if (!path.every(({ text, answer }) => text === answer))
    return path.map(({ text }) => shortened(text, STEP_LENGTH));
  if (path.length === 1) return [];
  const nameOf = ({ byUser, isVariant, depth, request = -1 }: TreeNode): string => {
    if (byUser === 'original') return 'Your function';
    if (isVariant) return 'Changed by code to fit your reply';
    const { work } = replies.get(request) ?? {};
    if (work?.kind === 'finish' && work.opening) return 'Forked';
    return byUser === 'typed' ? 'Your edit' : depth === 1 ? 'First attempt' : 'Revised';
  };
  return path.map((node) => [nameOf(node), nodeSummary(node)].filter(Boolean).join(': '));
}

/** The scrubber may stand at a moment before the node was made. */
export function showNode(view: RunView, node: NodeId): void {
  if (node >= view.shown.nodes.length) view.seek(Infinity);
  view.select(node);
}

export function stepList(view: RunView, end?: TreeNode): TemplateResult | typeof nothing {
  const path = end ? view.log.path(end.id).slice(1) : [];
  const labels = labelsOf(path, view.log);
  if (labels.length === 0) return nothing;
  const isLong = labels.some(({ length }) => length > SHORT_STEP);
  return html`<ol class="steps ${isLong ? 'long' : ''}" aria-label="Steps">
    ${path.map(
      ({ id }, index) =>
        html`<li>
          <button
            class="step"
            aria-current=${!view.following && view.selected === id}
            @click=${() => showNode(view, id)}
          >
            ${labels[index]}
          </button>
        </li>`,
    )}
  </ol>`;
}
