/** Something the user typed or passed cannot be used. The message names the cause. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A model could not be loaded, reached or understood. The message names the cause. */
export class ModelError extends Error {
  override name = 'ModelError';
}

/** The model is sound, and can go on with shorter prompts. */
export class ContextError extends ModelError {
  constructor(promptTokens: number, contextTokens: number) {
    super(
      `A prompt of ${promptTokens} tokens does not fit the model's context of ${contextTokens} tokens. Shorten the problem.`,
    );
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export const clipped = (text: string, maxLength: number): string =>
  text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;

/** Quotes outside text for a message, shortened so that the message stays readable. */
export function quote(text: string, maxLength = 40): string {
  return `"${clipped(text, maxLength)}"`;
}
