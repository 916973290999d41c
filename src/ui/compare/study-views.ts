import { css, html, nothing, type TemplateResult } from 'lit';
import type { CompareJob } from '../../../workers/api/compare.ts';
import { lengthName, PRESET_PROBLEMS, presetJob, STUDY_PRESETS } from '../../lessons/study-presets.ts';
import { smallButton } from '../buttons.ts';

export const studyStyles = css`
  .presets {
    display: grid;
    gap: 10px;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 320px), 1fr));
  }
  .preset {
    gap: 6px;
    grid-template-rows: auto 1fr auto;
    padding: 12px;
    border-radius: 8px;
    background: var(--sunken);
  }
  .preset h3 {
    font-size: 0.95rem;
  }
  .findings {
    display: grid;
    gap: 6px 10px;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    font-size: 0.9rem;
  }
  @container (max-width: 480px) {
    .findings {
      gap: 2px;
      grid-template-columns: minmax(0, 1fr);
    }
    .findings dd {
      margin-bottom: 6px;
    }
  }
`;

export function presetCards(busy: boolean, start: (design: () => CompareJob) => void): TemplateResult {
  const runButton = (length: string, design: () => CompareJob): TemplateResult =>
    smallButton(`Run on ${length}`, () => start(design), { unavailable: busy });
  return html`<section class="panel stack" aria-labelledby="study">
    <h2 id="study">The arithmetic study</h2>
    <p class="muted">
      Its experiments run on the simulated model, with ${PRESET_PROBLEMS} problems each, and need no download.
    </p>
    <div class="presets">
      ${STUDY_PRESETS.map(
        (preset) =>
          html`<div class="preset stack" role="group" aria-labelledby=${preset.id}>
            <h3 id=${preset.id}>${preset.title}</h3>
            <p class="muted">${preset.question}</p>
            <p class="row">
              ${preset.lengths.map((steps) => runButton(lengthName(steps), () => presetJob(preset, steps)))}
            </p>
          </div>`,
      )}
    </div>
  </section>`;
}

export function studyFindings({ study }: CompareJob): TemplateResult | typeof nothing {
  const preset = STUDY_PRESETS.find(({ id }) => id === study?.id);
  if (!preset) return nothing;
  return html`<section class="stack" aria-labelledby="findings">
    <h3 id="findings">Which of the study’s findings hold</h3>
    <dl class="findings">
      ${preset.findings.map(
        ({ holds, claim, why }) =>
          html`<dt>
              <span class="badge ${holds ? 'verified' : 'failed'}"
                >${holds ? '✓ Holds' : '✗ Does not hold'}</span
              >
            </dt>
            <dd>“${claim}” <span class="muted">${why}</span></dd>`,
      )}
    </dl>
    <p class="muted">
      From our benchmark of 5,000 problems a point. With ${PRESET_PROBLEMS}, small gaps look like noise. The
      simulated model describes no real one, and its free, well calibrated values flatter LATS.
    </p>
  </section>`;
}
