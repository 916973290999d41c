import { property } from 'lit/decorators.js';
import { SignalElement } from './signal-element.ts';
import type { RunView } from './state/run-view.ts';

/** An element that shows one run. It needs no store, so the first screen can use it. */
export class ViewElement extends SignalElement {
  @property({ attribute: false }) view!: RunView;
}
