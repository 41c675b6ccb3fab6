# Run by CPack on the files that it is about to pack. It made their folders under the user's umask.

execute_process(COMMAND find ${CPACK_TEMPORARY_DIRECTORY} -type d -exec chmod 00755 {} +
                COMMAND_ERROR_IS_FATAL ANY)
