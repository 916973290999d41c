import { effect } from '@preact/signals-core';
import { type CSSResultGroup, type CSSResultOrNative, LitElement } from 'lit';
import { sharedStyles } from './shared-styles.ts';

/**
 * Every element of the page. It has the shared styles before its own, and it updates again when a tracked
 * field that its last update read is given another value.
 */
export class BaseElement extends LitElement {
  private stopFollowing?: () => void;
  private readonly cleanups: (() => void)[] = [];

  protected static override finalizeStyles(own: CSSResultGroup = []): CSSResultOrNative[] {
    return super.finalizeStyles([sharedStyles, own]);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    this.stopFollowing?.();
    for (const cleanup of this.cleanups.splice(0)) cleanup();
    super.disconnectedCallback();
  }

  protected override performUpdate(): void {
    if (!this.isUpdatePending) return;
    this.stopFollowing?.();
    // The effect's second run reads nothing, so any number of changes cost one request.
    let runs = 0;
    this.stopFollowing = effect(() => {
      if (runs++ > 0) return this.requestUpdate();
      try {
        super.performUpdate();
      } catch (error) {
        // An effect that throws is disposed of, and the element would never update again.
        reportError(error);
      }
    });
    if (!this.isConnected) this.stopFollowing();
  }

  /** Undoes, once, something that `connectedCallback` set up. */
  protected onDisconnect(cleanup: () => void): void {
    this.cleanups.push(cleanup);
  }

  protected focusOn(selector: string, options?: FocusOptions): void {
    this.renderRoot.querySelector<HTMLElement>(selector)?.focus(options);
  }
}
