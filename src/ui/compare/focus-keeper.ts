import type { LitElement, ReactiveController } from 'lit';

/** When an update removes the control that has the focus, this gives the focus to the host's `[tabindex="-1"]`. */
export class FocusKeeper implements ReactiveController {
  private hadFocus = false;

  constructor(private readonly host: LitElement) {
    host.addController(this);
  }

  hostUpdate(): void {
    this.hadFocus = Boolean(this.host.shadowRoot?.activeElement);
  }

  hostUpdated(): void {
    const root = this.host.shadowRoot;
    if (this.hadFocus && !root?.activeElement)
      root?.querySelector<HTMLElement>('[tabindex="-1"]')?.focus({ preventScroll: true });
  }
}
