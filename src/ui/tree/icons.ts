import { css, html, type TemplateResult } from 'lit';

const ICONS = {
  play: 'M5 3L13 8L5 13Z',
  pause: 'M5.5 3.5V12.5M10.5 3.5V12.5',
  back: 'M10 3.5L5.5 8L10 12.5',
  forward: 'M6 3.5L10.5 8L6 12.5',
  end: 'M4 3.5L8.5 8L4 12.5M12 3.5V12.5',
  up: 'M3.5 10L8 5.5L12.5 10',
  down: 'M3.5 6L8 10.5L12.5 6',
  plus: 'M3 8H13M8 3V13',
  minus: 'M3 8H13',
};

export const iconStyles = css`
  button.icon {
    display: inline-grid;
    place-items: center;
    flex: none;
    width: 28px;
    height: 28px;
    padding: 0;
  }
  .icon svg {
    width: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .icon .play {
    fill: currentColor;
  }
`;

/** One that is `unavailable` stays focusable, so that reaching the end of something does not lose the focus. */
export function iconButton(
  icon: keyof typeof ICONS,
  name: string,
  onClick: () => void,
  unavailable = false,
): TemplateResult {
  return html`<button
    class="icon"
    aria-label=${name}
    title=${name}
    aria-disabled=${unavailable}
    @click=${onClick}
  >
    <svg viewBox="0 0 16 16" aria-hidden="true"><path class=${icon} d=${ICONS[icon]} /></svg>
  </button>`;
}
