import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { BannerElement } from '../banner-element.ts';

/** Says why a link was refused, or what it holds that its reader should know of. */
@customElement('bw-link-notice')
export class LinkNotice extends BannerElement {
  protected override banners(): TemplateResult[] {
    const { links, page } = this.store;
    if (links.fault !== undefined)
      return [this.banner('error', [links.fault], { Dismiss: () => (links.fault = undefined) })];
    const { warnings } = links;
    if (warnings.length === 0 || (page !== 'solve' && page !== 'compare')) return [];
    const heading = html`<strong>A link filled in the form. It started nothing.</strong>`;
    return [this.banner('warning', [heading, ...warnings], { Dismiss: () => links.dismissWarnings() })];
  }
}
