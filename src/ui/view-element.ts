import { property } from 'lit/decorators.js';
import { BaseElement } from './base-element.ts';
import type { RunView } from './state/run-view.ts';

/** An element that shows one run. It needs no store, so the first screen can use it. */
export class ViewElement extends BaseElement {
  @property({ attribute: false }) view!: RunView;
}
