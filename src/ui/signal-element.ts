import { effect } from '@preact/signals-core';
import { LitElement } from 'lit';

/** An element that updates again when a tracked field that its last update read is given another value. */
export class SignalElement extends LitElement {
  private stopFollowing?: () => void;

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    this.stopFollowing?.();
    super.disconnectedCallback();
  }

  protected override performUpdate(): void {
    if (!this.isUpdatePending) return;
    this.stopFollowing?.();
    // The effect's second run reads nothing, so any number of changes cost one request.
    let runs = 0;
    this.stopFollowing = effect(() => (runs++ === 0 ? super.performUpdate() : this.requestUpdate()));
    if (!this.isConnected) this.stopFollowing();
  }
}
