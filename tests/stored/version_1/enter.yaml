version: 1
inputs:
  name: Grace Hopper
steps:
- do: set_value
  within: Mock
  query: '"Name"'
  value: '{{name}}'
  expect: textbox "Name" = "{{name}}"
- do: click
  query: button "Submit"
  expect: text "Submitted *"
