import * as vscode from "vscode";
import { errorMessage, plainText } from "./plainText";

/** Quick work shows no progress: it would only flash, and VS Code hides a notification that follows three others closely. */
const quietMilliseconds = 500;

/** Does the work, and shows a notification with a Cancel button once it proves slow. */
export async function withProgressIfSlow<T>(
  title: string,
  work: (token: vscode.CancellationToken, report: (message: string) => void) => Promise<T>,
): Promise<T> {
  const cancellation = new vscode.CancellationTokenSource();
  let message: string | undefined;
  let shown: vscode.Progress<{ message?: string }> | undefined;
  const result = work(cancellation.token, (text) => {
    message = plainText(text);
    shown?.report({ message });
  });
  const timer = setTimeout(() => {
    const options = { location: vscode.ProgressLocation.Notification, title: plainText(title), cancellable: true };
    void vscode.window.withProgress(options, (progress, token) => {
      shown = progress;
      if (message) progress.report({ message });
      token.onCancellationRequested(() => cancellation.cancel());
      return Promise.allSettled([result]);
    });
  }, quietMilliseconds);
  try {
    return await result;
  } finally {
    clearTimeout(timer);
    cancellation.dispose();
  }
}

/** Like `withProgressIfSlow`, but gives nothing if the work is cancelled or fails. `failure` leads the error's message. */
export function attempt<T>(
  title: string,
  failure: string,
  work: (token: vscode.CancellationToken) => Promise<T>,
): Promise<T | undefined> {
  return withProgressIfSlow(title, async (token) => {
    try {
      const result = await work(token);
      return token.isCancellationRequested ? undefined : result;
    } catch (error) {
      if (!token.isCancellationRequested)
        void vscode.window.showErrorMessage(plainText(`${failure}: ${errorMessage(error)}`));
      return undefined;
    }
  });
}
