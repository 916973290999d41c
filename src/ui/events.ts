/** A form's `submit` listener. The browser would otherwise load the page again. */
export const onSubmit =
  (action: () => unknown) =>
  (event: Event): void => {
    event.preventDefault();
    action();
  };
