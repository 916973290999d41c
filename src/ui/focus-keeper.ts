import type { LitElement, ReactiveController } from 'lit';

/** When an update removes the control that has the focus, this gives the focus to `fallback` in the host. */
export class FocusKeeper implements ReactiveController {
  private hadFocus = false;

  constructor(
    private readonly host: LitElement,
    private readonly fallback = '[tabindex="-1"]',
  ) {
    host.addController(this);
  }

  hostUpdate(): void {
    this.hadFocus = Boolean(this.host.shadowRoot?.activeElement);
  }

  hostUpdated(): void {
    const root = this.host.shadowRoot;
    if (this.hadFocus && !root?.activeElement)
      root?.querySelector<HTMLElement>(this.fallback)?.focus({ preventScroll: true });
  }
}
