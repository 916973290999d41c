import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { NodeId } from '../../search/events.ts';
import type { Log, TreeNode } from '../../search/log.ts';
import { sharedStyles } from '../shared-styles.ts';
import type { RunView } from '../state/run-view.ts';
import { ViewElement } from '../view-element.ts';
import { shortened } from '../words.ts';
import { type Look, lookOf, LOOKS } from './node-look.ts';

/** A card shows less, but a screen reader speaks all of it. The inspector has the whole text. */
const LABEL_LENGTH = 120;
/** A longer label gets a wider card, and three lines. */
const ONE_LINE = 32;

function detailOf({ depth, rejected, state = '', text, check }: TreeNode, look: Look): string {
  if (depth === 0) return 'start';
  if (rejected !== undefined) return rejected;
  if (look === 'solved' || look === 'merged') return LOOKS[look].word;
  if (state !== text) return state;
  // A whole answer is its own state, and attempts often begin alike, so the score tells them apart.
  return check?.score === undefined ? LOOKS[look].word : `score ${check.score.toFixed(2)}`;
}

/** The node that an arrow key leads to. Up and down stay in a column, and cross into other branches. */
function neighbour(log: Log, from: TreeNode, key: string): NodeId | undefined {
  if (key === 'Home') return 0;
  if (key === 'ArrowLeft') return from.parent ?? from.id;
  if (key === 'ArrowRight') return from.children[0] ?? from.id;
  if (key !== 'ArrowUp' && key !== 'ArrowDown') return undefined;
  let column = [0];
  for (let depth = 0; depth < from.depth; depth++) column = column.flatMap((id) => log.node(id).children);
  return column[column.indexOf(from.id) + (key === 'ArrowUp' ? -1 : 1)] ?? from.id;
}

/** The tree as readable cards, one column a level. Ancestors stay in view while their branch scrolls. */
@customElement('bw-tree-outline')
export class TreeOutline extends ViewElement {
  static override styles = [
    sharedStyles,
    css`
      [role='tree'] {
        height: max(300px, 100vh - 440px);
        overflow: auto;
        padding: 0 8px;
        border-radius: 6px;
        background: var(--sunken);
      }
      /* With the inspector below, a short tree must not push it out of sight. */
      @container (max-width: 860px) {
        [role='tree'] {
          height: auto;
          max-height: 360px;
        }
      }
      .branch {
        position: relative;
        display: flex;
        align-items: start;
        width: max-content;
        padding-top: 6px;
      }
      .children {
        margin: -6px 0 0 8px;
      }
      .children > .branch {
        padding-left: 9px;
        border-left: 1px solid var(--line-strong);
      }
      .children > .branch:last-child:not(:has(.children)) {
        border-image: linear-gradient(var(--line-strong) 58%, transparent 0) 1;
      }
      .children > .branch:only-child:not(:has(.children)) {
        border-image: none;
        border-color: transparent;
      }
      .node {
        position: sticky;
        top: 6px;
        width: 146px;
        padding: 3px 7px;
        border: 1px solid var(--line);
        border-radius: 6px;
        background: var(--panel);
        cursor: pointer;
        font-size: 0.8rem;
      }
      [role='tree'] > .branch {
        padding-bottom: 6px;
      }
      [role='tree'] > .branch > .node {
        width: auto;
        max-width: 146px;
      }
      .children .node::before,
      .node[aria-expanded]::after {
        content: '';
        position: absolute;
        top: 50%;
        width: 10px;
        border-top: 1px solid var(--line-strong);
      }
      .node::before {
        right: 100%;
      }
      .node::after {
        left: 100%;
      }
      .node > * {
        display: block;
        overflow: hidden;
        white-space: nowrap;
        text-overflow: ellipsis;
      }
      .children .wordy {
        width: 210px;
      }
      .wordy > :first-child {
        display: -webkit-box;
        -webkit-box-orient: vertical;
        -webkit-line-clamp: 3;
        white-space: normal;
        overflow-wrap: anywhere;
      }
      .facts {
        display: flex;
        gap: 4px;
        color: var(--muted);
      }
      .state {
        flex: 1;
        overflow: hidden;
        text-overflow: ellipsis;
      }
      .expanded {
        border-color: var(--line-strong);
      }
      .cut,
      .pruned,
      .merged,
      .wrong {
        background: var(--sunken);
        color: var(--muted);
      }
      .cut,
      .pruned,
      .merged,
      .rejected {
        border-style: dashed;
        border-color: var(--line-strong);
      }
      .rejected,
      .rejected .facts {
        color: var(--bad);
      }
      .trail {
        border-color: var(--accent);
        background: var(--accent-soft);
      }
      .solved,
      .solved .facts {
        border-color: var(--good);
        background: var(--good-soft);
        color: var(--good);
      }
      [aria-selected='true'] {
        box-shadow: 0 0 0 2px var(--accent);
      }
    `,
  ];

  private revealed?: { view: RunView; node: NodeId };
  /** Once the user scrolls, a growing tree no longer moves the view. */
  private scrolledIn?: RunView;

  override render(): TemplateResult | typeof nothing {
    const { view } = this;
    if (!view.log.nodes.length) return nothing;
    const trail = new Set(view.log.path(view.selected));
    return html`
      <div
        role="tree"
        tabindex="0"
        aria-label="Search tree"
        aria-activedescendant="node-${view.selected}"
        @keydown=${this.onKey}
        @click=${this.onClick}
        @wheel=${this.onUserScroll}
        @pointerdown=${this.onUserScroll}
      >
        ${this.renderBranch(view, view.log.node(0), trail)}
      </div>
    `;
  }

  override updated(): void {
    const { view } = this;
    const { selected, following } = view;
    const moved = this.revealed?.view !== view || this.revealed.node !== selected;
    if (!moved || (following && this.scrolledIn === view)) return;
    this.revealed = { view, node: selected };
    const pane = this.renderRoot.querySelector('[role=tree]');
    const card = this.renderRoot.querySelector(`#node-${selected}`);
    if (!pane || !card) return;
    // `scrollIntoView` would move the page as well.
    const [outer, inner] = [pane.getBoundingClientRect(), card.getBoundingClientRect()];
    const outOfSight = inner.top < outer.top || inner.bottom > outer.bottom;
    // At the top edge, a node lines up with its sticky ancestors, and the path reads as one row.
    if (outOfSight || (view.head.answer !== undefined && following))
      pane.scrollTop += inner.top - outer.top - 6;
    if (inner.left < outer.left || inner.right > outer.right)
      pane.scrollLeft += inner.right - outer.right + 24;
  }

  private renderBranch(view: RunView, node: TreeNode, trail: Set<TreeNode>): TemplateResult {
    const look = lookOf(view.log, node);
    const { mark, word } = LOOKS[look];
    const value = node.value?.toFixed(2);
    const children = node.children.map((id) => this.renderBranch(view, view.log.node(id), trail));
    return html`
      <div class="branch">
        <div
          id="node-${node.id}"
          data-id=${node.id}
          class="node ${look} ${trail.has(node) ? 'trail' : ''} ${node.text.length > ONE_LINE ? 'wordy' : ''}"
          role="treeitem"
          aria-level=${node.depth + 1}
          aria-selected=${node.id === view.selected}
          aria-expanded=${children.length > 0 ? 'true' : nothing}
        >
          <span>${shortened(node.text, LABEL_LENGTH) || '(nothing)'}</span>
          <span class="unseen">, ${word}, </span>
          <span class="facts"
            ><span aria-hidden="true">${mark}</span>
            <span class="state">${shortened(detailOf(node, look), LABEL_LENGTH)}</span> ${value}</span
          >
        </div>
        ${children.length > 0 ? html`<div class="children">${children}</div>` : nothing}
      </div>
    `;
  }

  private readonly onUserScroll = {
    passive: true,
    handleEvent: (): void => void (this.scrolledIn = this.view),
  };

  private readonly onClick = ({ target }: MouseEvent): void => {
    const id = (target as Element).closest<HTMLElement>('.node')?.dataset.id;
    if (id !== undefined) this.view.select(Number(id));
  };

  private readonly onKey = (event: KeyboardEvent): void => {
    const { view } = this;
    const next = neighbour(view.log, view.log.node(view.selected), event.key);
    if (next === undefined) return;
    event.preventDefault();
    this.view.select(next);
  };
}
