import { css, html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { messageOf } from '../../errors.ts';
import { BaseElement } from '../base-element.ts';
import { onSubmit } from '../events.ts';
import { errorNotice } from '../notices.ts';
import { fieldStyles, inputField } from '../setup/fields.ts';

/** A field with its button beside it. */
export const oneLineForm = css`
  form {
    display: grid;
    grid-template-columns: minmax(0, 32rem) auto;
    justify-content: start;
    align-items: center;
    gap: 3px 8px;
  }
  form .field {
    display: contents;
  }
  form :is(label, p) {
    grid-column: 1 / -1;
  }
  form button {
    grid-area: 2 / 2;
  }
  input {
    font: 0.875rem var(--mono);
  }
`;

/** Lets the user type what an input should give. It takes the focus when it appears. */
@customElement('bw-right-result')
export class RightResult extends BaseElement {
  static override styles = [fieldStyles, oneLineForm];

  @property() help?: string;
  /** What it throws is shown under the field. */
  @property({ attribute: false }) onResult!: (expected: string) => void;
  @state() private expected = '';
  @state() private fault?: string;

  override render(): TemplateResult {
    const onChange = (typed: string): void => void ([this.expected, this.fault] = [typed, undefined]);
    return html`<form novalidate @submit=${this.submit}>
        ${inputField({ id: 'expected', label: 'It should be', help: this.help, value: this.expected, onChange })}
        <button>Add as a test</button>
      </form>
      ${errorNotice(this.fault)}`;
  }

  override firstUpdated(): void {
    this.focusOn('#expected');
  }

  private readonly submit = onSubmit(() => {
    try {
      this.onResult(this.expected);
    } catch (error) {
      this.fault = messageOf(error);
    }
  });
}
