import { html, nothing, svg, type TemplateResult } from 'lit';
import type { NodeId } from '../../search/events.ts';
import { bestInk, BY_USER, glyphOf, type Look, LOOKS } from './node-look.ts';
import type { Ink, Stroke } from './pen.ts';
import type { TreeFacts } from './tree-facts.ts';

interface LegendEntry {
  word: string;
  glyph: Stroke[];
}

/** Only what the tree holds is explained. */
export function legendOf({ looks, visits, log }: TreeFacts, best?: NodeId): LegendEntry[] {
  const present = new Set(looks);
  const named = (Object.keys(LOOKS) as Look[]).filter((look) => look !== 'open' && look !== 'expanded');
  const isValued = log.nodes.some(({ value }) => value !== undefined);
  const thick: Stroke = { path: 'M-6 0H6', stroke: 'line-strong', width: 4 };
  return [
    { word: 'step', glyph: glyphOf('open', undefined) },
    isValued && { word: 'fuller: higher value', glyph: glyphOf('open', 0.67) },
    Boolean(visits[0]) && { word: 'thicker: more visits', glyph: [thick] },
    best !== undefined && {
      word: 'best path',
      glyph: [{ ...thick, stroke: bestInk(looks[best]), width: 2.5 }],
    },
    ...named.map((look) => present.has(look) && LOOKS[look]),
    (log.steered || log.original !== undefined) &&
      log.nodes.some(({ byUser }) => byUser) && { word: 'added by you', glyph: [BY_USER] },
  ].filter((entry) => entry !== false);
}

const colour = (ink?: Ink): string => (ink ? `var(--${ink})` : 'none');

export function glyphIcon(glyph: Stroke[]): TemplateResult {
  const shapes = glyph.map(
    ({ path, fill, stroke, width }) =>
      svg`<path d=${path} fill=${colour(fill)} stroke=${colour(stroke)} stroke-width=${width ?? nothing} />`,
  );
  return html`<svg viewBox="-10 -10 20 20" width="18" height="18" stroke-linecap="round" aria-hidden="true">
    ${shapes}
  </svg>`;
}
