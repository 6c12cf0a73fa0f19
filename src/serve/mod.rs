//! toolvet as an MCP server.
