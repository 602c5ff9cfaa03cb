"""One function a use case. Services own the transactions; nothing slow happens inside one."""
