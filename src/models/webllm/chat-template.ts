// WebLLM puts text into a chat template with `String.replace`, which reads `$'` and `$$` as commands, and then
// deletes `{function_string}`. So it is given no role templates to fill, and a system message that is escaped.
import type { Message } from '../../search/events.ts';
import { THINK_END, THINK_START } from '../thinking.ts';

/** The parts of a model's `conv_template` that matter here. */
export interface ChatTemplate {
  roles: Record<string, string>;
  role_templates?: Record<string, string | undefined>;
  role_empty_sep?: string | null;
}

/** `none` is for a model that knows no thinking block. */
export type Thinking = 'on' | 'off' | 'none';

/** A model that can think is handed the start of its reply, so that its first token is the one we ask for. */
const OPENINGS: Record<Thinking, string> = {
  on: `${THINK_START}\n`,
  off: `${THINK_START}\n\n${THINK_END}\n\n`,
  none: '',
};

function inTemplate({ role, content }: Message, { role_templates }: ChatTemplate): string {
  if (role === 'system') return content.replaceAll('$', () => '$$');
  const template = role_templates?.[role]?.replaceAll('{function_string}', '');
  return template?.replace(`{${role}_message}`, () => content) ?? content;
}

/** The messages to give WebLLM, and the changes to its template, with which all text reaches the tokenizer as written. */
export function layOut(
  template: ChatTemplate,
  messages: readonly Message[],
  thinking: Thinking,
): { messages: Message[]; changes: ChatTemplate } {
  const [assistant = ''] = (template.roles.assistant ?? '').split(THINK_START);
  return {
    messages: messages.map((message) => ({ role: message.role, content: inTemplate(message, template) })),
    changes: {
      roles: thinking === 'none' ? template.roles : { ...template.roles, assistant },
      role_templates: undefined,
      role_empty_sep: (template.role_empty_sep ?? ': ') + OPENINGS[thinking],
    },
  };
}
