import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { RunSettings } from '../../runs/run.ts';
import type { LoggedCall, NodeId, ReplyEvent, Work } from '../../search/events.ts';
import type { Log, TreeNode } from '../../search/log.ts';
import { lines } from '../notices.ts';
import { sharedStyles } from '../shared-styles.ts';
import type { RunView } from '../state/run-view.ts';
import { ViewElement } from '../view-element.ts';
import { explain } from './explain.ts';
import { lookOf, LOOKS } from './node-look.ts';

/** A longer text is shown as a block, under a plain heading. */
const TITLE_LENGTH = 60;

const TITLES: Record<Work['kind'], string> = {
  propose: 'Proposal',
  finish: 'Chain',
  refine: 'Refinement',
  direct: 'Direct answer',
  reflect: 'Reflection',
  value: 'Verdict',
  check: 'Check',
};

/** Why a reply has no prompt to show. */
function withoutCalls({ model, evaluator = model }: RunSettings, { kind }: Work): string {
  const thinker = (kind === 'value' ? evaluator : model).kind;
  if (thinker === 'simulated') return 'From the simulated model, which reads no prompt.';
  if (thinker !== 'blind')
    return kind === 'propose' || kind === 'finish'
      ? 'The only legal step left, so the model was not asked.'
      : 'The model was not asked.';
  if (kind === 'reflect') return 'The blind search learns nothing from a failure.';
  return kind === 'value'
    ? 'The blind search values all states alike.'
    : 'Picked at random from the legal steps.';
}

function beamSentence({ id, keptBy }: TreeNode): string {
  if (!keptBy) return '';
  const place = keptBy.kept.findIndex(({ node }) => node === id) + 1;
  return `Kept in pass ${keptBy.pass}: it came ${place} of ${keptBy.candidates} at its level, where ${keptBy.kept.length} were kept.`;
}

function standing(log: Log, node: TreeNode): string {
  if (node.depth === 0) return 'The problem. Every line of search starts here.';
  const look = lookOf(log, node);
  if (look === 'rejected') return node.rejected ?? '';
  if (look === 'merged') return 'An earlier step led to the same state, so it is explored only there.';
  if (look === 'solved') return 'The check passed.';
  if (look === 'unchecked')
    return node.check?.feedback ?? 'A finished answer that no check has passed or failed.';
  if (look === 'wrong') return node.check?.feedback ?? 'The check failed.';
  if (look === 'pruned') return 'It was judged hopeless, so the search passed it over.';
  return look === 'cut'
    ? 'Other states at its level ranked higher, so it has not been expanded.'
    : beamSentence(node);
}

/** One node: what it is, and the exact prompts and replies behind it. */
@customElement('bw-node-inspector')
export class NodeInspector extends ViewElement {
  static override styles = [
    sharedStyles,
    css`
      section {
        height: 100%;
        overflow: auto;
        gap: 8px;
        font-size: 0.875rem;
        overflow-wrap: anywhere;
      }
      @container (min-width: 861px) {
        section {
          contain: size;
        }
      }
      h3 {
        margin-top: 6px;
        padding-top: 10px;
        border-top: 1px solid var(--line);
      }
      dl {
        display: grid;
        grid-template-columns: auto minmax(0, 1fr);
        gap: 2px 10px;
        align-items: baseline;
      }
      dt {
        white-space: nowrap;
      }
      pre {
        margin: 2px 0 4px;
        padding: 5px 8px;
        font-size: 0.78rem;
      }
      ol {
        margin: 0;
        padding-left: 1.3em;
        display: grid;
        gap: 4px;
      }
      .reply {
        background: var(--accent-soft);
      }
      summary,
      .call .muted {
        font-size: 0.78rem;
      }
    `,
  ];

  @property({ attribute: false }) actions?: TemplateResult;

  override render(): TemplateResult | typeof nothing {
    const { view } = this;
    if (!view.log.nodes.length) return nothing;
    const { log } = view;
    const node = log.node(view.selected);
    const { mark, word } = LOOKS[lookOf(log, node)];
    const origin = node.request === undefined ? undefined : log.replies.get(node.request);
    const isLong = node.text.includes('\n') || node.text.length > TITLE_LENGTH;
    const title = node.depth === 0 ? 'Problem' : node.answer === node.text ? 'Attempt' : 'Step';
    const facts = {
      State: node.answer === undefined && node.state !== node.text ? node.state : undefined,
      Answer: node.answer === node.text ? undefined : node.answer,
      Value: node.value?.toFixed(3),
      Score: node.check?.status === 'fail' ? node.check.score?.toFixed(3) : undefined,
    };
    const reasons = (node.request === undefined ? undefined : log.reasons.get(node.request)) ?? [];
    return html`
      <section class="panel stack" aria-label="Selected node" tabindex="0">
        <div class="row">
          <h2 class=${isLong ? '' : 'mono'}>${isLong ? title : node.text || '(nothing)'}</h2>
          <span class="badge">${mark} ${word}</span>
        </div>
        ${this.actions} ${isLong ? html`<pre>${node.text}</pre>` : nothing}
        <p>
          ${lines(standing(log, node))}
          ${node.duplicateOf === undefined ? nothing : this.renderJump(node.duplicateOf)}
        </p>
        <dl>
          ${Object.entries(facts).map(([name, fact]) =>
            fact === undefined
              ? nothing
              : html`<dt class="muted">${name}</dt>
                  <dd class="mono">${lines(fact)}</dd>`,
          )}
        </dl>
        ${
          reasons.length > 0
            ? html`<h3>Why the search came here</h3>
                <ol>
                  ${reasons.map((reason) => html`<li>${explain(reason, log)}</li>`)}
                </ol>`
            : nothing
        }
        ${[origin, ...node.verdicts, node.reflection].map((reply) => reply && this.renderReply(view, reply))}
      </section>
    `;
  }

  private renderJump(node: NodeId): TemplateResult {
    return html`<button class="small" @click=${() => this.view.select(node)}>Show it</button>`;
  }

  private renderReply({ log, head }: RunView, { work, calls, result }: ReplyEvent): TemplateResult {
    const unprompted = html`<p class="muted">${withoutCalls(head.settings, work)}</p>
      ${result.reflection ? html`<pre class="reply">${result.reflection}</pre>` : nothing}`;
    return html`
      <h3>${TITLES[work.kind]}${result.value === undefined ? '' : `: ${result.value.toFixed(3)}`}</h3>
      ${calls.length === 0 ? unprompted : calls.map((call) => this.renderCall(log, call))}
      ${result.unreadable ? html`<p class="notice">No verdict could be read, so it scores 0.</p>` : nothing}
    `;
  }

  private renderCall(
    log: Log,
    { prefix, question, reply, choices, probabilities }: LoggedCall,
  ): TemplateResult {
    const messages = log.prefixes[prefix] ?? [];
    const chances = Object.entries(probabilities ?? {}).map(
      ([label, chance]) => `${label} ${(chance * 100).toFixed(1)}%`,
    );
    const mask = choices === undefined ? '' : `, asked to be one of ${choices} strings`;
    return html`
      <div class="call">
        <details>
          <summary>Instructions and examples</summary>
          ${messages.map(
            ({ role, content }) =>
              html`<p class="muted">${role}</p>
                <pre>${content}</pre>`,
          )}
        </details>
        <p class="muted">Question</p>
        <pre>${question}</pre>
        <p class="muted">${probabilities ? 'Chances of each reply' : `Reply${mask}`}</p>
        <pre class="reply">${probabilities ? chances.join(', ') : reply || '(nothing)'}</pre>
      </div>
    `;
  }
}
