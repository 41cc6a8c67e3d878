import { Textarea, type TextareaProps, TextInput, type TextInputProps } from "@mantine/core";

export function ParamsInput(props: TextareaProps) {
  return (
    <Textarea
      label="Params"
      placeholder='A JSON object, such as {"currency": "EUR"}'
      autosize
      minRows={2}
      maxRows={16}
      spellCheck={false}
      classNames={{ input: "monospace" }}
      {...props}
    />
  );
}

export function WallClockInput(props: TextInputProps) {
  return <TextInput type="datetime-local" step={1} max="9999-12-31T23:59:59" {...props} />;
}
