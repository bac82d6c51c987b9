"""The sizes past which input is refused. Each is well above real use."""

MIB = 1024 * 1024

LOG_LINE_BYTES = 32 * MIB  # a line with pasted screenshots reaches about 10 MiB
JSON_VALUES = 1_000_000  # strings, commas and brackets in one line; each takes up to 100 bytes once parsed
LOG_FILE_BYTES = 2048 * MIB
DECOMPRESSED_BYTES = 512 * MIB
INSTRUCTION_FILE_BYTES = 1 * MIB
SETTINGS_FILE_BYTES = 16 * MIB  # the configuration, an agent's own settings, an import
MODEL_REPLY_BYTES = 4 * MIB  # reasoning included
PATCH_CHARACTERS = 20_000  # an owner's edit, or a model's new text
