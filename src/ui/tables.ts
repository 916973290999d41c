import { css, html, type TemplateResult } from 'lit';

export const tableStyles = css`
  .scroll {
    position: relative;
    overflow-x: auto;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 0.875rem;
    font-variant-numeric: tabular-nums;
  }
  caption {
    padding-bottom: 8px;
    text-align: left;
  }
  th,
  td {
    padding: 5px 14px 5px 0;
    border-top: 1px solid var(--line);
    text-align: left;
  }
  td {
    white-space: nowrap;
  }
`;

export type TableRow = [heading: unknown, ...cells: unknown[]];

/** A row of column headings, of which the first may be empty, and then the rows. */
export function tableBody(columns: string[], rows: TableRow[]): TemplateResult {
  const row = ([heading, ...cells]: TableRow): TemplateResult =>
    html`<tr>
      <th scope="row">${heading}</th>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`<tbody>
    <tr>
      ${columns.map((name) => (name ? html`<th scope="col">${name}</th>` : html`<td></td>`))}
    </tr>
    ${rows.map(row)}
  </tbody>`;
}
