import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { RunSummary } from '../../runs/summary.ts';
import { several } from '../words.ts';
import { BannerElement } from './banner-element.ts';
import { addressesOf } from './outside-sources.ts';
import { exportRunFile } from './run-files.ts';
import { titleOf } from './run-words.ts';

type Banner = TemplateResult | typeof nothing;

/** Tells of runs that could not be saved, one that was cut short, and one that came from a file. */
@customElement('bw-history-notices')
export class HistoryNotices extends BannerElement {
  protected override banners(): Banner[] {
    const { page } = this.store;
    if (page === 'start' || page === 'learn') return [];
    if (page !== 'solve') return [this.renderUnsaved()];
    return [this.renderUnsaved(), this.renderInterrupted(), this.renderImported()];
  }

  private renderUnsaved(): Banner {
    const { history } = this.store;
    const views = [...history.unsaved.keys()];
    if (views.length === 0) return nothing;
    const isOne = views.length === 1;
    const heading = html`<strong
      >${isOne ? 'A run' : several(views.length, 'run')} could not be saved.</strong
    >`;
    return this.banner('error', [heading, ...new Set(history.unsaved.values())], {
      [isOne ? 'Export it' : 'Export them']: () => views.forEach(({ run }) => exportRunFile(run)),
      'Save again': () => history.saveAgain(),
      Dismiss: () => history.dismiss(),
    });
  }

  private renderInterrupted(): Banner {
    const { history, runs, busy } = this.store;
    const { interrupted } = history;
    if (!interrupted || runs.view || busy) return nothing;
    const words = html`A search on <strong>${titleOf(interrupted)}</strong> was interrupted after
      ${several(interrupted.spent.steps, 'step')}.`;
    return this.banner('plain', [words], {
      'Continue it': () => this.carryOn(interrupted),
      'Leave it': () => history.leave(interrupted),
    });
  }

  private renderImported(): Banner {
    const { runs } = this.store;
    if (!runs.view?.imported) return nothing;
    const { model, evaluator, taskOptions } = runs.view.head.settings;
    const addresses = [...new Set([model, evaluator].flatMap(addressesOf))];
    return this.banner('plain', [
      html`<strong>This run was imported.</strong> It shows what its file says, which was not checked here.
        ${addresses.length > 0 ? `It names ${addresses.join(' and ')}.` : nothing}
        ${taskOptions.check ? 'It holds a check function, which runs in the sandbox only if you start a search.' : nothing}`,
    ]);
  }

  private async carryOn(summary: RunSummary): Promise<void> {
    const { history, runs } = this.store;
    await runs.open(() => history.open(summary));
    if (runs.view?.id === summary.id) await runs.carryOn(runs.view);
  }
}
